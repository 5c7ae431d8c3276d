// Picking an item's qualities from the keyboard. The server draws everything, but never the box that is typed in.
"use strict";

{
  const box = () => document.getElementById("id_other_traits");

  document.addEventListener("keydown", (event) => {
    const { key, target, isComposing } = event;
    if (key !== "Enter" || isComposing) return;
    const adding = target === box() && target.value.trim();
    // Anywhere else, and in an empty box, Enter saves.
    if (!adding && !target.matches("#chosen input")) return;
    event.preventDefault();
    if (adding) document.getElementById("add-typed").click();
    else box().focus();
  });

  document.addEventListener("htmx:afterSwap", ({ target, detail: { requestConfig } }) => {
    const { add, remove, other_traits: sent } = requestConfig?.parameters ?? {};
    if (!target.contains(box()) || (add ?? remove) === undefined) return;
    // Whatever they have typed since is the start of the next one.
    if (add !== undefined && box().value.startsWith(sent)) box().value = box().value.slice(sent.length);
    // After a tap on Remove, a phone's keyboard would only be in the way.
    const next = add === undefined ? document.getElementById("add-typed") : !box().value && target.querySelector("[data-asks]");
    (next || box()).focus();
  });
}
