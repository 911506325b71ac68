//! The OpenRPC document, made from the Rust types.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::control::Control;
use super::worker::ProgressValue;
use crate::api::METHODS;

pub fn document() -> Value {
    let settings = SchemaSettings::draft07()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    let mut methods = Vec::new();
    for entry in &METHODS {
        let (structs, result) = (entry.schemas)(&mut generator);
        methods.push(method(entry.name, entry.summary, structs, Some(result)));
    }
    for control in Control::ALL {
        let (summary, params, result) = control.describe(&mut generator);
        methods.push(method(control.name(), summary, Vec::from_iter(params), result));
    }
    let progress = generator.subschema_for::<ProgressValue>();
    json!({
        "openrpc": "1.3.2",
        "info": {
            "title": env!("CARGO_PKG_NAME"),
            "description": env!("CARGO_PKG_DESCRIPTION"),
            "version": env!("CARGO_PKG_VERSION"),
            "license": { "name": env!("CARGO_PKG_LICENSE") },
        },
        "methods": methods,
        "x-notifications": [{
            "name": "$/progress",
            "summary": "Sent by the daemon for a job that asked for progress.",
            "params": [{ "name": "token", "schema": { "type": ["string", "number"] } }, { "name": "value", "schema": progress }],
        }],
        "components": { "schemas": generator.take_definitions(true) },
    })
}

/// Each field of `structs` is one param.
fn method(name: &str, summary: &str, structs: Vec<Schema>, result: Option<Schema>) -> Value {
    let mut params = Vec::new();
    for fields in structs.iter().map(Schema::as_value) {
        for (name, schema) in fields["properties"].as_object().into_iter().flatten() {
            let is_required =
                fields["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            params.push(json!({ "name": name, "required": is_required, "schema": schema }));
        }
    }
    params.sort_by_key(|param| param["required"] == false);
    let mut method =
        json!({ "name": name, "summary": summary, "paramStructure": "by-name", "params": params });
    if let Some(schema) = result {
        method["result"] = json!({ "name": "result", "schema": schema });
    }
    method
}
