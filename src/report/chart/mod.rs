//! Charts of one measure, as SVG: the title, the legend and the notes around a plot.

mod bars;
mod lines;
mod scale;

use crate::svg::{Font, Paint, Svg};
use crate::words;

/// Okabe and Ito's palette, which readers with any colour vision can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000"];

const WIDTH: f64 = 760.0;
const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 20.0;
const LABEL: Font = Font::sized(13.0);
const AXIS_TITLE: Font = Font::sized(14.0);
const GRID_LINE: Paint = Paint::stroke("#ddd", 1.0);
const AXIS_LINE: Paint = Paint::stroke("#333", 1.0);
const LONGEST_SERIES_NAME: usize = 80;

pub struct Chart {
    pub title: String,
    /// What the values are, with their unit.
    pub measure: String,
    pub rows: Rows,
    pub series: Vec<Series>,
    /// How it was made.
    pub note: String,
}

/// What each series has one value for.
pub enum Rows {
    /// Drawn as bars.
    Named(Vec<String>),
    /// In rising order. Drawn as lines.
    Depths(Vec<u32>),
}

pub struct Series {
    pub name: String,
    /// `None` where nothing was run.
    pub values: Vec<Option<Spread>>,
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
    pub is_finished: bool,
}

impl Chart {
    fn values(&self) -> impl Iterator<Item = Option<Spread>> {
        self.series.iter().flat_map(|series| series.values.iter().copied())
    }

    fn scale(&self) -> scale::LogScale {
        scale::LogScale::over(self.values().flatten().flat_map(|it| [it.least, it.mean, it.most]))
    }

    fn value_axis_title(&self) -> String {
        format!("{} (log scale)", self.measure)
    }
}

pub fn svg(chart: &Chart) -> String {
    let mut svg = Svg::default();
    svg.text([MARGIN, MARGIN + 6.0], &chart.title, Font::sized(19.0).starting());
    let top = legend(&mut svg, &chart.series, MARGIN + 2.0 * LINE_HEIGHT) + LINE_HEIGHT;

    let (mut bottom, spread, unfinished) = match &chart.rows {
        Rows::Named(names) => (bars::draw(&mut svg, chart, names, top), bars::SPREAD, bars::HOLLOW),
        Rows::Depths(depths) => {
            (lines::draw(&mut svg, chart, depths, top), lines::SPREAD, lines::HOLLOW)
        }
    };
    let mut notes = vec![chart.note.as_str()];
    if chart.values().flatten().any(|value| value.least < value.most) {
        notes.push(spread);
    }
    if chart.values().any(|value| value.is_none_or(|value| !value.is_finished)) {
        notes.push(unfinished);
    }
    for note in notes {
        bottom += LINE_HEIGHT;
        svg.text([MARGIN, bottom], note, Font::sized(12.0).starting().coloured("#444"));
    }
    svg.between([0.0, 0.0], [WIDTH, bottom + MARGIN]).titled(&chart.title)
}

fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// Sets the series' names in lines above the plot. Gives the height of the last line.
fn legend(svg: &mut Svg, series: &[Series], top: f64) -> f64 {
    const SWATCH: f64 = 12.0;
    let [mut x, mut y] = [MARGIN, top];
    for (index, Series { name, .. }) in series.iter().enumerate() {
        let name = words::shortened(name, LONGEST_SERIES_NAME);
        let width = 2.0 * SWATCH + LABEL.width_of(&name);
        if x > MARGIN && x + width > WIDTH - MARGIN {
            [x, y] = [MARGIN, y + LINE_HEIGHT];
        }
        svg.rectangle([x, y - SWATCH / 2.0], [SWATCH; 2], Paint::fill(colour(index)));
        svg.text([x + 1.5 * SWATCH, y], &name, LABEL.starting());
        x += width;
    }
    y
}
