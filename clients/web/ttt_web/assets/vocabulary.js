// The service's words for rules, swap2 and themes. They are asked for when first wanted.

import { fetchVocabulary, ignoreFailure } from "./api.js";
import { FREESTYLE } from "./squares.js";
import { update } from "./state.js";

const known = new Map(); // null while it is on its way

/** Null until they have come. The page is then drawn again. */
function vocabularyFor(k, rules = FREESTYLE) {
  const key = `${k} ${rules}`;
  if (!known.has(key)) {
    known.set(key, null);
    fetchVocabulary({ k, rules }).then(
      (vocabulary) => {
        known.set(key, vocabulary);
        update({});
      },
      (error) => {
        known.delete(key);
        ignoreFailure(error);
      },
    );
  }
  return known.get(key);
}

/** Their `name`, as it stands in a sentence, and their `meaning`. */
export const aboutRules = ({ k, rules }) =>
  vocabularyFor(k)?.rules.find((each) => each.rules === rules) ?? { name: rules, meaning: "" };

export const themeName = ({ k, rules }, theme) =>
  vocabularyFor(k, rules)?.terms.find((term) => term.theme === theme)?.name;

/** Its `meaning`, and its `prompts` by the number of marks on the board. */
export const aboutSwap2 = ({ k }) => vocabularyFor(k)?.swap2 ?? { meaning: "", prompts: [] };
