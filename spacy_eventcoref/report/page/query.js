// A query as patterns, which find its words whatever their case, accents and punctuation.

const BARE_LETTERS = { ø: "o", Ø: "O", ł: "l", Ł: "L", đ: "d", Đ: "D", ı: "i", "’": "'", "‘": "'" };
const LEGAL_FORMS = new Set(data.legalForms);
const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|'(?=\p{L})|(?<=\d)[.,](?=\d))*/gu;
const INITIALS = /(?<![\p{L}\p{N}])(?:\p{L}\.)+\p{L}(?![\p{L}\p{N}])/gu;
const PHRASE = /["“”„«»]([^"“”„«»]+)["“”„«»]/;
// What may stand within a word of the text, and between two words of a phrase.
const WITHIN = "[.'\\p{M}\\xad]{0,2}";
const BETWEEN = "(?:'s)?[^\\p{L}\\p{N}]+";

/** The text without accents. It keeps its length, so that a match has the offsets of the text. */
const folded = (text) =>
  text.replace(/[^\0-\x7f]/g, (letter) => {
    const bare = BARE_LETTERS[letter] ?? letter.normalize("NFKD").replace(/\p{M}/gu, "");
    return bare.length === 1 ? bare : letter;
  });

function wordsOf(text) {
  const plain = text.replace(INITIALS, (initials) => initials.replaceAll(".", "").toUpperCase());
  return (plain.match(WORD) ?? []).map((word) => word.replace(/'s$/i, "").replaceAll("'", ""));
}

/** "1200" is "1,200", but "42" is not "4.2". */
const wordPattern = (word) =>
  [...word.replaceAll(",", "")]
    .map((sign) => (sign === "." ? "\\." : sign))
    .reduce((left, sign) => left + (/[\d.]$/.test(sign) ? ",?" : WITHIN) + sign);

/** "ATI" is not in "nation", but other scripts join words without spaces. */
function patternOf(words, isWhole) {
  const [first, last] = [words[0], words.at(-1)];
  // "US" is neither "us" nor the start of "used".
  const isInitials = words.length === 1 && /^[A-Z]{2}$/.test(first);
  const opening = /^[a-z\d]/i.test(first) ? "(?<![a-zA-Z\\d])" : "";
  const ends = /[a-z\d]$/i.test(last) && (isWhole || last.length < 3 || /^\d+$/.test(last));
  const body = words.map(wordPattern).join(BETWEEN);
  return new RegExp(opening + body + (ends ? "(?![a-zA-Z\\d])" : ""), isInitials ? "u" : "iu");
}

/** A pattern for each quoted phrase, and for the start of each other word. */
function patternsOf(query) {
  return folded((query ?? "").normalize("NFC"))
    .split(PHRASE)
    .flatMap((part, index) => {
      // "Norvale Corp" is also written "Norvale" and "Norvale Corporation".
      const words = wordsOf(part);
      while (words.length > 1 && LEGAL_FORMS.has(words.at(-1).toLowerCase())) words.pop();
      if (index % 2) return words.length ? [patternOf(words, true)] : [];
      return words.map((word) => patternOf([word], false));
    });
}

const foldedText = (doc) => (doc.foldedText ??= folded(doc.text));

/** Where a document has the query's words, in their order in the text. */
const hitsIn = (doc, patterns) =>
  patterns
    .flatMap((pattern) => [...foldedText(doc).matchAll(new RegExp(pattern, `${pattern.flags}g`))])
    .map(({ 0: words, index: start }) => ({ doc, start, end: start + words.length }))
    .sort(byPlace);
