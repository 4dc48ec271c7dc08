// Turns each <ins class="pinochle"> into a card table in a frame. The reference is docs/embedding.md.
// This runs in other people's pages: it adds one global, and sets its styles through the DOM, which a
// Content-Security-Policy allows. Built, it must stay within 4 KB gzipped.

(() => {
  // The script may be included twice. An element with this id would be a global too.
  if (/** @type {Partial<typeof Pinochle>} */ (window.Pinochle)?.mount) return;

  const TEXTS = /** @type {Record<string, Record<string, string>>} */ ({/* texts: loader. */});
  const SELECTOR = "ins.pinochle,ins.novelgames_cloudgame[data-game-short-name=pinochle]";
  const PARAMETERS =
    "language rules level turn-seconds time-limit-scale on-timeout speed id seed player-name theme sound server " +
    "felt accent title bot-names logo";
  const EVENTS = ["ready", "game-start", "hand-end", "game-end", "error"];
  const FELT = "#0f3d2e";
  /** A table narrower than this needs the height of its upright layout. In pixels. */
  const MIN_WIDE_WIDTH = 568;
  const MIN_UPRIGHT_HEIGHT = 480;
  /** A frame cannot report a failed load, so silence for this many milliseconds counts as one. */
  const TIMEOUT = { download: 20000, afterLoad: 1500 };

  const script = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const siteOrigin = new URL(script).origin;
  /** Some hosts redirect index.html and drop the query, and some do not serve the bare folder. */
  let pages = [new URL("index.html", script), new URL(".", script)];
  // Unlike `location.origin`, `origin` is right in a srcdoc frame and in a sandbox.
  const hostOrigin = /^http/.test(window.origin) ? window.origin : "null";
  const isSandboxed = window.origin === "null" && location.protocol !== "file:";

  /** @typedef {{table: Pinochle.Table, id: string, isLive: boolean, update(): void}} Entry */
  /** @type {Map<HTMLElement, Entry>} */
  const entries = new Map();
  const findElements = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(SELECTOR)]);

  /** @param {string | null} language */
  function textsFor(language) {
    const wanted = [language ?? "", navigator.language].flatMap((tag) => [tag, tag.split(/[-_]/)[0]]);
    const known = Object.keys(TEXTS);
    const tags = wanted.map((tag) => known.find((other) => other.toLowerCase() === tag.toLowerCase()));
    return { ...TEXTS[tags.find(Boolean) ?? "en"] };
  }

  /**
   * An element whose styles no rule of the host can override.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} css
   */
  function create(tag, css) {
    const element = document.createElement(tag);
    const all = "all:initial;visibility:inherit;color:#fff;font:18px/1.5 sans-serif;" + css;
    element.style.cssText = all.replaceAll(";", "!important;");
    return element;
  }

  /**
   * Keeps the element's box fit for a table, while the host stays free to rewrite its `style`.
   * @param {HTMLElement} element
   * @param {() => Record<string, string>} readOptions
   */
  function manageBox(element, readOptions) {
    const { style } = element;
    /** @type {{name: string, value: string, hostValue: string, hostPriority: string}[]} */
    let overrides = [];
    let lastInputs = "";
    const warned = new Set();
    const inputs = () => JSON.stringify([style.cssText, element.hidden, readOptions()]);

    /** @param {string} name @param {string} value */
    function override(name, value) {
      const host = { hostValue: style.getPropertyValue(name), hostPriority: style.getPropertyPriority(name) };
      style.setProperty(name, value, "important");
      overrides.unshift({ name, value: style.getPropertyValue(name), ...host });
    }

    /** Gives back the host's values, except where it has written new ones since. */
    function restore() {
      for (const { name, value, hostValue, hostPriority } of overrides) {
        const isOurs = style.getPropertyValue(name) === value && style.getPropertyPriority(name);
        if (isOurs) style.setProperty(name, hostValue, hostPriority);
      }
      overrides = [];
    }

    /** @param {"width" | "height"} name */
    function size(name) {
      const value = (readOptions()[name] || style[name] || "100%").replace(/^[\d.]+$/, "$&px");
      if (CSS.supports(name, value)) return value;
      const warning = `pinochle: bad data-${name}: ${value}`;
      if (!warned.has(warning)) console.warn(warning);
      warned.add(warning);
      return "100%";
    }

    function layOut() {
      restore();
      const [width, height] = [size("width"), size("height")];
      override("display", element.hidden || style.display === "none" ? "none" : "grid");
      override("position", "relative");
      override("background-color", FELT);
      override("width", width);
      override("height", height);
      // The empty cell gives a size where the container gives none.
      override("grid-template-rows", "minmax(0,clamp(min(480px,100vh),85vh,640px))");
      override("grid-template-columns", "minmax(0,960px)");
      override("max-width", "100%");
      // An exact height grows if the container has made the table narrow. A percentage is left to the container.
      const wantedWidth = /^[\d.]+px$/.test(width) ? Math.floor(parseFloat(width)) : Infinity;
      if (!height.includes("%") && element.offsetWidth < Math.min(wantedWidth, MIN_WIDE_WIDTH)) {
        override("min-height", `${MIN_UPRIGHT_HEIGHT}px`);
      }
      lastInputs = inputs();
    }

    // Changing the size inside the observer's callback would raise an error event on the host's window.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => overrides.length && layOut()));
    resizes.observe(element);
    return {
      update: () => inputs() !== lastInputs && layOut(),
      destroy() {
        resizes.disconnect();
        restore();
      },
    };
  }

  /**
   * Loads the page into a frame once the element nears the screen, and exchanges messages with it.
   * @param {HTMLElement} element
   */
  function manageFrame(element) {
    const cover = "position:absolute;inset:0;width:100%;height:100%;";
    /** @type {HTMLIFrameElement | undefined} */
    let frame;
    /** @type {HTMLElement | undefined} */
    let notice;
    let query = new URLSearchParams();
    /** @type {"silent" | "loading" | "ready"} */
    let state = "silent";
    let page = pages[0];
    let frameOrigin = siteOrigin;
    let timer = 0;
    let isPaused = false;
    /** @type {string[]} */
    const waitingCommands = [];

    /** @param {string} name @param {unknown} detail */
    function emit(name, detail) {
      element.dispatchEvent(new CustomEvent(`pinochle:${name}`, { detail, bubbles: true }));
    }

    /** @param {string} command */
    function send(command) {
      if (command !== "new-game") isPaused = command === "pause";
      if (state !== "ready") return void waitingCommands.push(command);
      frame?.contentWindow?.postMessage({ pinochle: 1, command }, frameOrigin === "null" ? "*" : frameOrigin);
    }

    function showFailure() {
      const [texts, key] = [textsFor(query.get("language")), isSandboxed ? "sandboxed" : "failed"];
      const retry = create("button", "outline:revert;text-align:center;border:solid;padding:18px;");
      Object.assign(retry, { type: "button", textContent: texts.retry, onclick: () => load() });
      const layout = "display:grid;place-content:center;gap:18px;box-sizing:border-box;padding:18px;";
      notice = create("div", `${cover}${layout}background:${FELT};`);
      notice.append(texts[key], retry);
      element.append(notice);
      emit("error", { message: textsFor("en")[key] });
    }

    /** @param {() => void} action @param {number} time */
    function ifSilent(action, time) {
      clearTimeout(timer);
      timer = setTimeout(() => state === "silent" && action(), time);
    }

    function load(untried = pages) {
      nearScreen.disconnect();
      state = "silent";
      // A new frame, since navigating the old one would add to the host's history.
      frame = create("iframe", cover);
      frame.title = query.get("title") || textsFor(query.get("language")).title;
      frame.allow = "fullscreen;clipboard-write" + ("share" in navigator ? ";web-share" : "");
      page = untried[0];
      // Servers refuse a long query, and a logo can be long.
      const [rest, logo] = [new URLSearchParams(query), query.get("logo")];
      rest.delete("logo");
      frame.src = `${page}?${rest}${logo ? "#logo=" + encodeURIComponent(logo) : ""}`;
      const next = untried.length > 1 ? () => load(untried.slice(1)) : showFailure;
      frame.onload = () => ifSilent(next, TIMEOUT.afterLoad);
      element.replaceChildren(frame);
      ifSilent(showFailure, TIMEOUT.download);
    }

    /** @param {MessageEvent} message */
    function receive({ source, origin, data }) {
      const isFromSite = origin === siteOrigin || (isSandboxed && origin === "null");
      if (!source || source !== frame?.contentWindow || !isFromSite || data?.pinochle !== 1) return;
      frameOrigin = origin;
      // Later loads try the address that worked first.
      pages = [page, ...pages.filter((other) => other !== page)];
      notice?.remove();
      if (data.event === "loading" || data.event === "ready") state = data.event;
      // A page that has just loaded knows nothing of an earlier pause.
      if (data.event === "ready")
        [...(isPaused ? ["pause"] : []), ...waitingCommands.splice(0)].forEach(send);
      if (EVENTS.includes(data.event)) emit(data.event, data.detail);
    }

    const nearScreen = new IntersectionObserver(
      (changes) => changes.some((change) => change.isIntersecting) && load(),
      { rootMargin: "300px" },
    );
    nearScreen.observe(element);
    addEventListener("message", receive);
    return {
      send,
      /** @param {URLSearchParams} wanted */
      setQuery(wanted) {
        const isChanged = String(wanted) !== String(query);
        query = wanted;
        if (frame && isChanged) load();
      },
      destroy() {
        nearScreen.disconnect();
        clearTimeout(timer);
        removeEventListener("message", receive);
        frame?.remove();
        notice?.remove();
      },
    };
  }

  /**
   * The page's path and the element's place among its <ins> tables (0 if it is none), or the next free one.
   * @param {HTMLElement} element
   */
  function defaultId(element) {
    const taken = [...entries.values()].filter((entry) => entry.isLive).map((entry) => entry.id);
    let place = findElements().indexOf(element) + 1;
    while (taken.includes(`${location.pathname}#${place}`)) place++;
    return `${location.pathname}#${place}`;
  }

  /** @type {typeof Pinochle.mount} */
  function mount(element, options) {
    const old = entries.get(element);
    if (old?.isLive && !options) return old.table;
    old?.table.destroy();

    function readOptions() {
      const given = Object.entries({ ...element.dataset, ...options }).filter(([, value]) => value != null);
      const kebabCase = (/** @type {string} */ key) => key.replace(/[A-Z]/g, "-$&").toLowerCase();
      return Object.fromEntries(given.map(([key, value]) => [kebabCase(key), String(value).trim()]));
    }

    const box = manageBox(element, readOptions);
    const frame = manageFrame(element);
    /** @type {Entry} */
    const entry = {
      id: defaultId(element),
      isLive: true,
      update() {
        const given = readOptions();
        const names = PARAMETERS.split(" ").filter((name) => name in given);
        const query = new URLSearchParams(names.map((name) => [name, given[name]]));
        query.set("id", given.id || entry.id);
        query.set("host", hostOrigin);
        box.update();
        frame.setQuery(query);
      },
      table: {
        newGame: () => frame.send("new-game"),
        pause: () => frame.send("pause"),
        resume: () => frame.send("resume"),
        destroy() {
          entry.isLive = false;
          frame.destroy();
          box.destroy();
        },
      },
    };
    entries.set(element, entry);
    entry.update();
    mutations.observe(element, { attributes: true });
    return entry.table;
  }

  function scan() {
    for (const [element, entry] of entries) {
      if (!element.isConnected) {
        entry.table.destroy();
        entries.delete(element);
      } else if (entry.isLive) {
        entry.update();
      }
    }
    for (const element of findElements()) if (!entries.has(element)) mount(element);
  }

  const mutations = new MutationObserver(scan);
  mutations.observe(document, { childList: true, subtree: true });
  window.Pinochle = { mount };
  scan();
})();
