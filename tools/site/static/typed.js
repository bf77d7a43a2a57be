// Reads an answer as evalkit/course/typed.py does, by the rewrites that the build takes from there.
// It gives the numbers in the text, or null if the text cannot be read.
const readTyped = (() => {
  const SPELLINGS = [/^([1-9]\d{0,2}(?:[,']\d{3})+|\d*)(?:\.(\d*))?(e[-+]?\d{1,3})?$/,
                     /^([1-9]\d{0,2}(?:[.']\d{3})+|\d*)(?:,(\d*))?(e[-+]?\d{1,3})?$/];

  function number(token) {
    const [, whole, part = "", power = ""] = SPELLINGS.map((it) => it.exec(token)).find(Boolean);
    return Number(`${whole.replace(/\D/g, "")}.${part}${power}`);
  }

  function arithmetic(text, { token, scales }) {
    const tokens = text.match(new RegExp(token, "g")) ?? [];
    const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
    const one = (values) => (values.length === 1 && Number.isFinite(values[0]) ? values[0] : fail());
    const fail = () => { throw new SyntaxError(text); };

    function row() {
      const numbers = [];
      while (tokens.length && !")]".includes(tokens[0])) if (!take(",", ";")) numbers.push(...sum());
      return numbers;
    }
    function sum() {
      let value = product();
      for (let sign; (sign = take("+", "-")); ) value = [one(value) + one(product()) * (sign === "+" ? 1 : -1)];
      return value;
    }
    function product() {
      let value = signed();
      for (let sign; (sign = take("*", "/")); ) {
        value = [sign === "*" ? one(value) * one(signed()) : one(value) / one(signed())];
      }
      return value;
    }
    function signed() {
      const sign = take("+", "-", "√");
      if (sign) return [sign === "√" ? Math.sqrt(one(signed())) : one(signed()) * (sign === "+" ? 1 : -1)];
      const bare = operand(), scale = scales[take(...Object.keys(scales))] ?? 1;
      const value = bare.map((entry) => entry * scale);
      return take("**") ? [one(value) ** one(signed())] : value;
    }
    function operand() {
      const opening = take("(", "[");
      if (!opening) return [number(tokens.shift())];
      const inside = row();
      return take(opening === "(" ? ")" : "]") ? inside : fail();
    }

    try {
      const numbers = row();
      return !tokens.length && numbers.length && numbers.every(Number.isFinite) ? numbers : null;
    } catch {
      return null;
    }
  }

  // The text less its names, and the place among them at which each key stood.
  function withoutKeys(text, keys) {
    const names = keys.filter((key) => /[a-z]/i.test(key)).map((key) => key.toLowerCase());
    const either = names.toSorted((a, b) => b.length - a.length).map((name) => name.replace(/\W/g, "\\$&"));
    const pattern = new RegExp(`(?<!\\w)(?:${either.join("|")})(?!\\w)`, "g");
    const named = text.match(pattern) ?? [];
    if (!keys.length || names.length < keys.length || `${named.toSorted()}` !== `${names.toSorted()}`) return [text, []];
    return [text.replace(pattern, ";"), names.map((name) => named.indexOf(name))];
  }

  return (typed, reading) => {
    let [text, order] = withoutKeys(typed.toLowerCase().trim().replace(/\s+/g, " "), reading.keys);
    const rewrite = ([pattern, instead]) => (text = text.replace(new RegExp(pattern, "g"), instead));
    reading.rewrites.forEach(rewrite);
    const found = reading.separators.map((each) => arithmetic(rewrite(each), reading));
    const fitting = found.find((numbers) => numbers?.length === reading.size);
    if (fitting && order.length) return order.map((place) => fitting[place]);
    const numbers = fitting ?? found.find(Boolean) ?? null;
    const forAll = numbers?.length === 1 && new RegExp(reading.forAll, "i").test(typed);
    return forAll ? Array(reading.size).fill(numbers[0]) : numbers;
  };
})();
