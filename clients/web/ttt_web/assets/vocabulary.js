// The service's words for rules, swap2 and themes. They are asked for when first wanted.

import { fetchVocabulary, ignoreFailure } from "./api.js";
import { update } from "./state.js";

const known = new Map(); // by k; null while it is on its way

/** Null until they have come. The page is then drawn again. */
function vocabularyFor(k) {
  if (!known.has(k)) {
    known.set(k, null);
    fetchVocabulary({ k }).then(
      (vocabulary) => {
        known.set(k, vocabulary);
        update({});
      },
      (error) => {
        known.delete(k);
        ignoreFailure(error);
      },
    );
  }
  return known.get(k);
}

/** Their `name`, as it stands in a sentence, and their `meaning`. */
export const aboutRules = ({ k, rules }) =>
  vocabularyFor(k)?.rules.find((each) => each.rules === rules) ?? { name: rules, meaning: "" };

export const themeName = ({ k }, theme) =>
  vocabularyFor(k)?.terms.find((term) => term.theme === theme)?.name;

/** Its `meaning`, and its `prompts` by the number of marks on the board. */
export const aboutSwap2 = ({ k }) => vocabularyFor(k)?.swap2 ?? { meaning: "", prompts: [] };
