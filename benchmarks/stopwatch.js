// Notes when a finger came down, and when each change to the page was painted. Times are the wall clock's.
{
  const now = () => performance.timeOrigin + performance.now();
  const painted = (note) => requestAnimationFrame(() => setTimeout(() => note(now())));
  const look = (node) => ["backgroundColor", "opacity", "filter"].map((name) => getComputedStyle(node)[name]).join();
  const watch = (window.stopwatch = { changed: 0, settled: 0, felt: 0 });

  // Sets `changed` once the text of what this selects is different.
  watch.await = (selector) => {
    const text = () => document.querySelector(selector).textContent;
    const before = text();
    watch.changed = 0;
    new MutationObserver((_, observer) => {
      if (text() === before) return;
      observer.disconnect();
      painted((at) => (watch.changed = at));
    }).observe(document.body, { childList: true, subtree: true, characterData: true });
  };

  // Sets `felt` to when the frame after a page's first touch was shown, provided that this button looks different in it.
  // A timer would not do: Chromium holds timers back for as long as a finger is down.
  watch.feel = (button) => {
    const before = look(button);
    let differs = false;
    watch.felt = 0;
    button.addEventListener("pointerdown", () => requestAnimationFrame(() => (differs = look(button) !== before)), { once: true });
    new PerformanceObserver((entries) => {
      const [down] = entries.getEntriesByName("pointerdown");
      if (down && differs) watch.felt = performance.timeOrigin + down.startTime + down.duration;
    }).observe({ type: "first-input" });
  };

  addEventListener("pointerdown", ({ timeStamp }) => (sessionStorage.down = performance.timeOrigin + timeStamp), true);
  for (const name of ["load", "htmx:afterSettle"]) addEventListener(name, () => painted((at) => (watch.settled = at)));
}
