// Turns each <ins class="pinochle"> into a card table in a frame. The reference is docs/embedding.md.
// This runs in other people's pages: it adds one global, and sets its styles through the DOM, which a
// Content-Security-Policy allows. Built, it must stay within 2 KB gzipped.

(() => {
  // The script may be included twice. An element with this id would be a global too.
  if (/** @type {Partial<typeof Pinochle>} */ (window.Pinochle)?.mount) return;

  const site = new URL("index.html", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const find = () =>
    /** @type {HTMLElement[]} */ ([
      ...document.querySelectorAll("ins.pinochle,ins.novelgames_cloudgame[data-game-short-name=pinochle]")
    ]);
  const names =
    /^(language|rules|level|turn-seconds|time-limit-scale|on-timeout|speed|id|seed|player-name|theme|sound|server|width|height)$/;
  /** @type {Map<HTMLElement, {table: Pinochle.Table, check: () => void, id?: string}>} */
  const tables = new Map();

  /**
   * Adds styles that no rule of the host can override.
   * @param {HTMLElement} element
   * @param {string} css
   */
  const style = (element, css) => (element.style.cssText += css.replace(/;/g, "!important;"));

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} css
   */
  const create = (tag, css) => {
    const element = document.createElement(tag);
    style(element, "all:initial;visibility:inherit;color:#fff;font:18px/1.5 sans-serif;" + css);
    return element;
  };

  /** @type {typeof Pinochle.mount} */
  const mount = (element, options) => {
    const old = tables.get(element);
    if (old?.id && !options) return old.table;
    old?.table.destroy();

    // The place is the element's among the page's <ins> tables (0 if it is not one), or the next that is free.
    let place = find().indexOf(element) + 1;
    while ([...tables.values()].some(entry => entry.id === location.pathname + "#" + place)) place++;
    const id = location.pathname + "#" + place;

    const read = () => {
      const query = new URLSearchParams();
      for (const [key, value] of Object.entries({ ...element.dataset, ...options })) {
        const name = key.replace(/[A-Z]/g, "-$&").toLowerCase();
        if (names.test(name) && value != null) query.set(name, ("" + value).trim());
      }
      return query;
    };
    const query = read();
    const given = "" + query;
    const css = element.style.cssText;

    /** @param {"width" | "height"} name */
    const size = name => {
      const value = (query.get(name) || element.style[name] || "100%").replace(/^[\d.]+$/, "$&px");
      query.delete(name);
      if (CSS.supports(name, value)) return name + ":" + value + ";";
      console.warn("pinochle: bad data-" + name + ": " + value);
      return name + ":100%;";
    };
    // Where the container gives no height or no width, the empty cell does.
    style(
      element,
      size("width") +
        size("height") +
        "display:grid;grid:minmax(0,clamp(min(480px,100vh),85vh,640px))/minmax(0,960px);position:relative;max-width:100%;background:#0f3d2e;"
    );

    const ru = /^ru/i.test(query.get("language") || navigator.language);
    const cover = "position:absolute;inset:0;width:100%;height:100%;";
    const frame = create("iframe", cover);
    const notice = create("div", cover + "display:grid;place-content:center;gap:18px;background:#0f3d2e;");
    const retry = create("button", "outline:revert;text-align:center;border:solid;padding:18px;");
    frame.title = ru ? "Пинокль" : "Pinochle";
    frame.allow = "fullscreen;clipboard-write";
    retry.append(ru ? "Повторить" : "Retry");
    notice.append(ru ? "Ошибка загрузки." : "The game did not load.", retry);
    query.set("id", query.get("id") || id);
    query.set("host", /^http/.test(location.origin) ? location.origin : "null");

    /**
     * Commands wait here until the table is ready.
     * @type {string[]}
     */
    const commands = [];
    let state = "";
    let timer = 0;

    /**
     * @param {string} name
     * @param {unknown} detail
     */
    const emit = (name, detail) =>
      element.dispatchEvent(new CustomEvent("pinochle:" + name, { detail, bubbles: true }));

    /** @param {string} command */
    const send = command =>
      state === "ready"
        ? frame.contentWindow?.postMessage({ pinochle: 1, command }, site.origin)
        : commands.push(command);

    /**
     * A frame cannot say that it failed to load, so silence has to.
     * @param {number} time
     */
    const wait = time => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        if (state) return;
        element.append(notice);
        emit("error", { message: "The game did not load." });
      }, time);
    };

    const load = () => {
      lazy.disconnect();
      frame.src = site + "?" + query;
      element.replaceChildren(frame);
      wait(20000);
    };

    /** @param {MessageEvent} message */
    const receive = ({ source, origin, data }) => {
      if (source !== frame.contentWindow || origin !== site.origin || data?.pinochle !== 1) return;
      if (/^(loading|ready)$/.test(data.event)) state = data.event;
      notice.remove();
      commands.splice(0).forEach(send);
      if (/^(ready|hand-end|game-end|error)$/.test(data.event)) emit(data.event, data.detail);
    };

    const lazy = new IntersectionObserver(entries => entries.some(entry => entry.isIntersecting) && load(), {
      rootMargin: "300px"
    });
    const table = {
      newGame: () => send("new-game"),
      pause: () => send("pause"),
      resume: () => send("resume"),
      destroy() {
        if (!entry.id) return;
        entry.id = "";
        lazy.disconnect();
        clearTimeout(timer);
        removeEventListener("message", receive);
        frame.remove();
        notice.remove();
        element.style.cssText = css;
      }
    };
    const entry = {
      table,
      id,
      check: () => entry.id && given !== "" + read() && mount(element, { ...options })
    };

    retry.type = "button";
    retry.onclick = load;
    frame.onload = () => wait(2000);
    addEventListener("message", receive);
    lazy.observe(element);
    watch.observe(element, { attributes: true });
    tables.set(element, entry);
    return table;
  };

  const scan = () => {
    tables.forEach((entry, element) => {
      if (element.isConnected) return entry.check();
      entry.table.destroy();
      tables.delete(element);
    });
    find().forEach(element => tables.has(element) || mount(element));
  };

  const watch = new MutationObserver(scan);
  watch.observe(document, { childList: true, subtree: true });
  window.Pinochle = { mount };
  scan();
})();
