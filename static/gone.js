// What has been deleted or hidden leaves the screen, and comes back if it does. So does the news of it.
"use strict";

{
  const WITHDRAWN = "[data-withdrawn]";
  let withdrawn = Boolean(live?.querySelector(WITHDRAWN));
  let aside = null;
  const title = document.title;
  let openedFrom = "";
  let missing = null;

  function putAside() {
    // A dialog holds as much of a sheet as the page does. One that was typed in comes back with it.
    const typedIn = [...dialog.querySelectorAll("input:not([type=hidden]), select, textarea")].some(edited);
    aside = { form: typedIn ? [...dialog.childNodes] : [], unsaved };
    dialog.replaceChildren();
    dialog.close();
  }

  function bringBack() {
    if (aside?.unsaved) restore(aside.unsaved);
    if (aside?.form.length && !dialog.open) {
      dialog.replaceChildren(...aside.form);
      dialog.querySelector("[data-gone]")?.remove();
      dialog.showModal();
    }
    aside = null;
  }

  // Ahead of the handler that forgets what was unsaved.
  document.addEventListener(
    "htmx:afterSwap",
    ({ target, detail }) => {
      if (target === dialog) openedFrom = detail.xhr.responseURL;
      if (target !== live) return;
      if (withdrawn !== Boolean(live.querySelector(WITHDRAWN))) (withdrawn = !withdrawn) ? putAside() : bringBack();
      if (detail.xhr.status === 200) document.title = title;
      if (!missing) return;
      const there = [...live.querySelectorAll("[hx-post], [hx-get]")].some(
        (each) => (each.getAttribute("hx-post") ?? each.getAttribute("hx-get")) === missing.path,
      );
      if (there && missing.left) toasts.querySelector("[data-gone]")?.closest(".toast").remove();
      missing.left ||= !there;
    },
    true,
  );

  on("htmx:responseError", ({ detail }) => (missing = { path: detail.pathInfo.requestPath, left: false }));

  on("changed", async () => {
    const notice = dialog.querySelector("[data-gone]");
    if (!notice) return;
    const answer = await fetch(openedFrom, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (answer && !GONE.includes(answer.status)) notice.remove();
  });
}
