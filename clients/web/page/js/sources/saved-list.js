// The list of saved games, from which any can be taken up again.

import { byId, make, onSubmit } from "../dom.js";
import { progressOf, titleOf } from "../play/words.js";

const WHEN = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

/**
 * @param {import("../play/stage.js").Stage} stage
 * @returns {void}
 */
export function listSavedGames(stage) {
  const select = byId("saved-games", HTMLSelectElement);
  /** @type {import("../saves/saved-game.js").SavedGame[]} */
  let others = [];

  const refresh = () => {
    const { readable, unreadable } = stage.session.shelf.list();
    others = readable.filter(({ game }) => game !== stage.game);
    select.replaceChildren(
      ...others.map(({ game, savedAt }) =>
        make("option", {}, `${titleOf(game)}: ${progressOf(game)} (${WHEN.format(savedAt)})`),
      ),
      ...unreadable.map(({ fault }) => make("option", { disabled: "" }, `A game that ${fault}`)),
    );
    byId("saved", HTMLElement).hidden = select.length === 0;
    byId("resume", HTMLButtonElement).disabled = others.length === 0;
  };
  stage.addEventListener("load", refresh);
  // Another tab has saved something.
  addEventListener("storage", refresh);
  onSubmit("saved", () => stage.open(others[select.selectedIndex].game));
}
