// The equilibrium of an endgame with hidden hands. The panel stays hidden where there is none.
import { button, fill, make } from "../shared/dom.js";
import { rangeView } from "./range.js";
import { ask } from "./server.js";

function repliesView(title, replies) {
  const rows = replies.map((cells) => make("tr", ...cells.map((cell) => make("td", cell))));
  return title && [make("p", title), rows.length > 0 && make("table", rows)];
}

export class EquilibriumPanel {
  element = make("section#equilibrium.panel", { hidden: true });

  clear() {
    this.element.hidden = true;
  }

  async search(round, signal, isWanted = false) {
    const found = await ask("equilibrium", { ...round, isWanted }, signal);
    if (found.isOffered) this.#offer(round, signal);
    else if (found.headline) this.#draw(found);
  }

  #offer(round, signal) {
    const solve = button("Solve this endgame", async () => {
      [solve.disabled, solve.textContent] = [true, "Solving…"];
      try {
        await this.search(round, signal, true);
      } finally {
        [solve.disabled, solve.textContent] = [false, "Solve this endgame"];
      }
    });
    this.#show(make("p", "The value, and the strategy of every hand. It takes a few seconds."), solve);
  }

  #draw({ headline, sentences, repliesTitle, replies, range }) {
    this.#show(
      make("p", make("b", headline)),
      make("p", sentences.join(" ")),
      repliesView(repliesTitle, replies),
      range && rangeView(range),
    );
  }

  #show(...parts) {
    fill(this.element, make("h3", "Equilibrium"), parts).hidden = false;
  }
}
