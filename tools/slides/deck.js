// Turns the slides. Going on shows a slide's answer before it leaves the slide.
(() => {
  const slides = [...document.querySelectorAll("section")];
  const [stage, notes, place] = ["main", "#notes", "#place"].map((it) => document.querySelector(it));
  const OWN_CLICKS = "a, button, details, .player, #keys, #notes, nav";
  let at = -1;
  let speaker = null;

  const slide = () => slides[at];
  const isAnswered = () => slide().matches(".answered");
  const isAsking = () => slide().querySelector(".answer") && !isAnswered();

  function turnTo(index) {
    index = Math.min(Math.max(index, 0), slides.length - 1);
    if (index !== at) {
      document.activeElement.blur();
      slide()?.classList.remove("current");
      at = index;
      slide().classList.add("current");
      document.body.classList.toggle("with-keys", at === 0);
      place.textContent = slide().dataset.place;
      showNotes();
    }
    if (location.hash !== `#${at + 1}`) history.replaceState(null, "", `#${at + 1}`);
  }

  function on() {
    if (isAsking()) return slide().classList.add("answered");
    turnTo(at + 1);
    if (slide().matches(".all-answer")) slide().classList.add("answered");
  }

  function back() {
    const staying = isAnswered() && !slide().matches(".all-answer");
    slide().classList.remove("answered");
    if (!staying) turnTo(at - 1);
  }

  function showNotes() {
    const words = slide().querySelector("template").innerHTML.trim() || "<p>No notes.</p>";
    const next = slides[at + 1]?.querySelector("h2, h3")?.innerHTML ?? "the end";
    notes.innerHTML = `${words}<p><i>Slide ${slide().dataset.place}. Next: ${next}</i></p>`;
    notes.scrollTop = 0;
    if (speaker && !speaker.closed) speaker.document.body.innerHTML = notes.innerHTML;
  }

  function openSpeaker() {
    speaker = open("", "speaker-notes", "width=640,height=600");
    if (!speaker) return toggleNotes(); // the browser blocks pop-ups
    speaker.document.title = `Notes: ${document.title}`;
    speaker.document.body.style = "margin: 24px; font: 22px/1.4 system-ui, sans-serif";
    speaker.onkeydown = press;
    showNotes();
  }

  function toggleNotes() {
    notes.hidden = !notes.hidden;
    fit();
  }

  function fit() {
    const { clientWidth, clientHeight } = document.documentElement;  // a phone stretches innerWidth
    stage.style.zoom = Math.min(clientWidth / 1280, (clientHeight - notes.offsetHeight) / 720);
  }

  const KEYS = {
    " ": on, Enter: on, ArrowRight: on, ArrowDown: on, PageDown: on,
    ArrowLeft: back, ArrowUp: back, PageUp: back, Backspace: back,
    Home: () => turnTo(0),
    End: () => turnTo(slides.length - 1),
    Escape: () => document.activeElement.blur(),
    "?": () => document.body.classList.toggle("with-keys"),
    n: toggleNotes,
    s: openSpeaker,
  };

  function press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!KEYS[key] || event.altKey || event.ctrlKey || event.metaKey) return;
    const presses = [" ", "Enter"].includes(key);
    if (presses && event.target.matches("a, button, summary, select, [type=checkbox]")) return;
    if (key.length === 1 && event.target.matches("select")) return; // a letter picks an option
    event.preventDefault(); // or a clicker's Page Down would move a slider as well
    (key === " " && event.shiftKey ? back : KEYS[key])();
  }

  // A click that lets go of a control or a selection, or that ends a drag, turns no page.
  let isIdle = true;
  addEventListener("pointerdown", (event) => {
    const busy = document.activeElement.closest(".player") || event.target.closest(OWN_CLICKS);
    isIdle = !busy && getSelection().type !== "Range";
  });
  addEventListener("mousedown", (event) => {
    // Two quick clicks are two turns, and select no word.
    if (event.detail > 1 && !event.target.closest(OWN_CLICKS)) event.preventDefault();
  });
  addEventListener("click", (event) => {
    const control = event.target.closest("button, summary, [type=checkbox]");
    if (event.detail) control?.blur(); // after the mouse, Space goes on, and presses nothing again
    if (control?.matches(".ask")) on();
    else if (control?.dataset.key) KEYS[control.dataset.key]();
    else if (isIdle && !event.target.closest(OWN_CLICKS) && getSelection().type !== "Range") on();
  });

  // A poll has room for one open option. In print, that is the right one, or none.
  stage.querySelectorAll(".evalkit-poll").forEach((poll, number) => {
    poll.querySelectorAll("details").forEach((option) => (option.name = `poll-${number}`));
  });
  const options = [...stage.querySelectorAll(".evalkit-poll details")];
  const openOnly = (these) => options.forEach((option) => (option.open = these.includes(option)));
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = options.filter((option) => option.open);
    const right = options.filter((option) => option.querySelector("div b").innerHTML === "Yes.");
    openOnly(document.querySelector("#print-answers").checked ? right : []);
  });
  addEventListener("afterprint", () => openOnly(opened));

  const followAddress = () => turnTo((parseInt(location.hash.slice(1)) || 1) - 1);
  slides.forEach((each, index) => (each.dataset.place = `${index + 1} / ${slides.length}`));
  addEventListener("keydown", press);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fit);
  addEventListener("pagehide", () => speaker?.close());
  followAddress();
  fit();
})();
