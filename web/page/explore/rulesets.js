// The rulesets of the menu, and changing a part from one to another.

import { Job } from "../job.js";
import { loadsRuleFile, RULE_FILE } from "../rule-editor.js";

/** @typedef {import("./state.js").Part} Part */

/**
 * @typedef {object} Ruleset
 * @property {string} name
 * @property {string} position One to start from.
 * @property {string} rules
 */

/** @type {Ruleset} */
const TYPED = {
  name: "Any expression",
  position: "{2|1||0} + ^*",
  rules:
    "Anything that the calculator takes, such as temperature(domineering(2, 5)).",
};
/** @type {Ruleset} */
const OWN_RULES = {
  name: "Your own rule file",
  position: `load("${RULE_FILE}")(10)`,
  rules: "Edit the rules below.",
};

/** One call of a name, whose arguments may be calls too. */
const ONE_CALL = /^\s*(\w+)\s*\((?:[^()]|\([^()]*\))*\)\s*$/;

/**
 * The engine's rulesets, once it has told them. They never change.
 * @type {Ruleset[]}
 */
let builtIn = [];

export class RulesetList {
  #job = new Job();
  #onLoad;

  /** Where a failure to get the list is shown. */
  status = this.#job.status;

  /** @param {() => void} onLoad */
  constructor(onLoad) {
    this.#onLoad = onLoad;
  }

  get all() {
    return [TYPED, OWN_RULES, ...builtIn];
  }

  /** Asks for the list, unless it has come or is on its way. */
  load() {
    if (builtIn.length > 0 || Job.running.has(this.#job)) return;
    this.#job.run({ command: "rulesets" }, (report) => {
      builtIn = report.rulesets;
      this.#onLoad();
    });
  }

  /**
   * The entry of the menu for a position.
   * @param {string} text
   */
  of(text) {
    if (loadsRuleFile(text)) return OWN_RULES;
    const name = text.match(ONE_CALL)?.[1].toLowerCase();
    return builtIn.find((ruleset) => ruleset.name === name) ?? TYPED;
  }

  /**
   * A part under another ruleset, as it last was there. It remembers what it is now.
   * @param {Part} part
   * @param {Ruleset} wanted
   * @returns {Part}
   */
  switched(part, wanted) {
    const present = this.of(part.text);
    const recalled = part.earlier.find((each) => each.ruleset === wanted.name);
    const earlier = part.earlier.filter(
      (each) => each.ruleset !== wanted.name && each.ruleset !== present.name,
    );
    const { text, places } = part;
    if (text !== present.position || places.length > 0) {
      earlier.push({ ruleset: present.name, text, places });
    }
    return {
      ...part,
      text: recalled?.text ?? wanted.position,
      places: recalled?.places ?? [],
      earlier,
    };
  }
}
