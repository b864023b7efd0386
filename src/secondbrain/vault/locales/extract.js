// Writes moment.json from Moment's own locales: `npm install moment@2.29.4 && node extract.js > moment.json`.
// No Python library spells days and months as Moment does, and a daily note's name has to match to the letter.
const moment = require("moment");
require("moment/min/locales");

// Obsidian's languages come first. They win where two locales fit a vault equally well.
const FIRST = "en en-gb de fr es ru zh-cn zh-tw ja ko pt-br pt it nl pl uk cs tr da nb nn sv fi hu ro id vi th ar he fa";
// Many languages decline a name in some formats. These bring the other form out.
const PROBES = { MMMM: ["D MMMM", "MMMM D"], MMM: ["D MMM", "-MMM-"], dddd: ["[в] dddd", "[В] dddd"] };
const KEYS = { MMMM: "_months", MMM: "_monthsShort", dddd: "_weekdays" };
const ORDINALS = { D: 31, M: 12, w: 53, W: 53, Q: 4, DDD: 366, d: 6 };
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

function names(data, token, format) {
  const method = { MMMM: "months", MMM: "monthsShort", dddd: "weekdays", ddd: "weekdaysShort", dd: "weekdaysMin" };
  const days = token[0] === "M" ? range(0, 11).map((n) => [2024, n, 1]) : range(1, 7).map((n) => [2024, 0, n]);
  return days.map((day) => data[method[token]](moment(day), format)).join("|");
}

function forms(data, code, token) {
  const plain = names(data, token, token);
  const other = (PROBES[token] || []).map((probe) => names(data, token, probe)).find((found) => found !== plain);
  if (!other) return [plain];
  const given = data[KEYS[token]] ?? data[KEYS[token].slice(1)];
  if (code === "el") return [plain, other, "D.*MMMM"];
  if (typeof given === "function") return [plain, other, given.toString().match(/\/([^/\n]+)\/\.test/)[1]];
  return [plain, other, (given.isFormat || /D[oD]?(\[[^\[\]]*\]|\s)+MMMM?/).source];
}

// The commonest form, with % for the number, and then each other form with its numbers.
function ordinals(data, token) {
  const all = range(token === "d" ? 0 : 1, ORDINALS[token]).map((n) => [n, `${data.ordinal(n, token)}`.replace(n, "%")]);
  const uses = (form) => all.filter((pair) => pair[1] === form).length;
  const usual = all.map((pair) => pair[1]).sort((a, b) => uses(b) - uses(a))[0];
  const others = {};
  for (const [n, form] of all) if (form !== usual) (others[form] ||= []).push(n);
  return [usual, others];
}

const lines = [...new Set([...FIRST.split(" "), ...moment.locales()])]
  .filter((code) => !["x-pseudo", "tlh"].includes(code))
  .map((code) => {
    const data = moment.localeData(code);
    const each = (keys, read) => Object.fromEntries(keys.map((key) => [key, read(key)]));
    const halves = (lower) => range(0, 23).map((hour) => data.meridiem(hour, 30, lower));
    const changes = (words) => Object.fromEntries([...words.entries()].filter(([n, word]) => word !== words[n - 1]));
    const locale = {
      names: each(["MMMM", "MMM", "dddd", "ddd", "dd"], (token) => forms(data, code, token)),
      ordinals: each(Object.keys(ORDINALS), (token) => ordinals(data, token)),
      formats: each("LT LTS L LL LLL LLLL l ll lll llll".split(" "), (key) => data.longDateFormat(key)),
      meridiem: { A: changes(halves(false)), a: changes(halves(true)) },
      signs: [..."0123456789,"].map((sign) => data.postformat(sign)).join(""),
      week: [data.firstDayOfWeek(), data.firstDayOfYear()],
    };
    return `${JSON.stringify(code)}:${JSON.stringify(locale)}`;
  });
console.log(`{\n${lines.join(",\n")}\n}`);
