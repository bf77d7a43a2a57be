// Ranks the sections in PLACES by BM25, with a heading counting for more than the text under it.
(() => {
  const [HEADING, SATURATION, LENGTH, SHOWN, EXCERPT] = [5, 1.6, 0.6, 30, 32];
  const stemmer = new Stemmer(), stems = new Map();

  function stem(word) {
    word = word.replace(/iz(?=e|ing|ation)/, "is").replace("matrices", "matrix");
    if (!stems.has(word)) stems.set(word, stemmer.stemWord(word));
    return stems.get(word);
  }
  const words = (text) => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];
  // Two words in a row are also one term, so a phrase ranks first and "cutoff" finds "cut-off".
  const terms = (text) => words(text).flatMap((word, at, all) => [
    ...stopwords.has(word) ? [] : [stem(word)],
    ...at && !stopwords.has(all[at - 1]) ? [all[at - 1] + stem(word)] : [],
  ]);

  for (const place of PLACES) {
    const body = terms(`${place.text} ${place.code} ${place.page}`);
    place.counts = new Map();
    place.length = body.length;
    place.inHeading = new Set(terms(place.heading));
    for (const term of body) place.counts.set(term, (place.counts.get(term) ?? 0) + 1);
  }
  const usualLength = PLACES.reduce((sum, place) => sum + place.length, 0) / PLACES.length;
  const has = (place, term) => place.counts.has(term) || place.inHeading.has(term);

  function search(wanted) {
    const scores = new Map();
    for (const term of wanted) {
      const some = PLACES.filter((place) => has(place, term));
      const rarity = Math.log(1 + (PLACES.length - some.length + 0.5) / (some.length + 0.5));
      for (const place of some) {
        const inText = (place.counts.get(term) ?? 0) / (1 - LENGTH + (LENGTH * place.length) / usualLength);
        const count = inText + HEADING * place.inHeading.has(term);
        scores.set(place, (scores.get(place) ?? 0) + (rarity * count) / (count + SATURATION));
      }
    }
    const score = (place) => scores.get(place) * place.weight * wanted.filter((term) => has(place, term)).length;
    return [...scores.keys()].map((place) => [score(place), place]).sort(([a], [b]) => b - a).map(([, place]) => place);
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  // The run of words that holds most of what was asked for.
  function excerpt(text, wanted) {
    const all = text.split(" ");
    const hits = all.map((word) => terms(word).find((term) => wanted.includes(term)));
    const held = all.map((_, at) => new Set(hits.slice(at, at + EXCERPT - 8).filter(Boolean)).size);
    const from = held.indexOf(Math.max(...held));
    const shown = all.slice(from, from + EXCERPT).flatMap((word, i) => [hits[from + i] ? element("mark", word) : word, " "]);
    return element("p", from ? "… " : "", ...shown, from + EXCERPT < all.length ? "…" : "");
  }

  function show(query) {
    const wanted = [...new Set(terms(query))], found = search(wanted);
    document.getElementById("search-results").replaceChildren(...found.slice(0, SHOWN).map((place) => {
      const link = Object.assign(element("a", place.heading), { href: place.url });
      return element("li", link, element("small", place.page === place.heading ? "" : place.page), excerpt(place.text, wanted));
    }));
    document.getElementById("search-count").textContent = !query.trim() ? ""
      : found.length ? `Sections that match “${query}”, best first.`
      : `Nothing matches “${query}”. Try another word for it.`;
  }

  const box = document.querySelector(".bd-search-container input");
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
    show(box.value);
  });
  box.focus();
  show(box.value);
})();
