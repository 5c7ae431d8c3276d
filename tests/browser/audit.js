// Runs in the page. Each check gives a list of problems in the open dialog, or else in the whole page.
{
  const TAP_PIXELS = 44;
  const scope = () => document.querySelector("dialog[open]") ?? document.documentElement;
  const all = (selector) => [...scope().querySelectorAll(selector)];
  const brief = (html) => html.replace(/\s+/g, " ").slice(0, 160);

  // A tap on a tick's label counts, as does one on a link's ::after, which is how a link covers its card.
  function tapArea(control) {
    const covers = getComputedStyle(control, "::after").position === "absolute";
    return (control.closest("label") ?? (covers ? control.offsetParent : control)).getBoundingClientRect();
  }

  // As in WCAG, a link among other words is as big as the line lets it be.
  function inSentence(control) {
    const words = [...control.parentNode.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    return control.matches("a") && getComputedStyle(control).display === "inline" && words.some(({ data }) => data.trim());
  }

  window.audit = {
    unfold: () => all("details").forEach((fold) => (fold.open = true)),

    async axe(runOnly) {
      const { violations } = await axe.run(scope(), { runOnly, resultTypes: ["violations"], preload: false });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${brief(node.html)} ${node.failureSummary}`));
    },

    sideways() {
      const excess = scope().scrollWidth - scope().clientWidth;
      return excess > 0 ? [`scrolls sideways by ${excess} px`] : [];
    },

    smallTargets: () =>
      all("a[href]:not(.skip), button, input, select, textarea, summary")
        .filter((control) => control.checkVisibility() && !control.disabled)
        .filter((control) => !control.closest(".roomy, .unseen") && !inSentence(control))
        .map((control) => [control, tapArea(control)])
        .filter(([, { width, height }]) => Math.round(Math.min(width, height)) < TAP_PIXELS)
        .map(([control, { width, height }]) => `only ${width | 0} × ${height | 0} px: ${brief(control.outerHTML)}`),
  };
}
