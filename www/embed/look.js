// The form's part for a site's own look: colour pickers, the logo's file, and what is wrong with a value.

/** The game's own limit. */
const MAX_LOGO_LENGTH = 100_000;
const LOGO = /^(data:image\/.*|(?!\/\/)[^:\\]*)$/s;

const input = (/** @type {string} */ selector) =>
  /** @type {HTMLInputElement} */ (document.querySelector(`#own-look ${selector}`));

/**
 * Whether a field's value may go into the code.
 * @param {string} name
 */
export function isValid(name) {
  const field = input(`[name="${name}"]`);
  if (name === "logo") return LOGO.test(field.value.trim()) && field.value.length <= MAX_LOGO_LENGTH;
  return field?.validity.valid ?? true;
}

/**
 * @param {Record<string, string>} text
 * @param {() => void} onChange
 */
export function setUpLook(text, onChange) {
  const say = (/** @type {string} */ id, /** @type {string} */ words) => input(id).replaceChildren(words);
  const mark = (/** @type {string} */ name) => {
    input(`[name=${name}]`).ariaInvalid = String(!isValid(name));
    return isValid(name);
  };
  input("[name=bot-names]").placeholder = text["usual-bots"];

  const themes = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[name=theme]"));
  for (const name of ["felt", "accent"]) {
    const [field, picker] = [input(`[name=${name}]`), input(`#${name}-picker`)];
    const changed = () => {
      const digits = (isValid(name) && field.value.replace("#", "")) || field.placeholder.slice(1);
      picker.value = `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
      say("#colour-error", ["felt", "accent"].map(mark).includes(false) ? text["bad-colour"] : "");
      // A felt of the site's own and a theme exclude each other.
      if (name === "felt") for (const theme of themes) theme.checked = theme.defaultChecked && !field.value;
    };
    picker.ariaLabel = text[`own-${name}`];
    picker.addEventListener("change", () => ((field.value = picker.value), changed()));
    field.addEventListener("change", changed);
  }
  for (const theme of themes) theme.addEventListener("change", () => (input("[name=felt]").value = ""));

  const logo = input("[name=logo]");
  const checkLogo = () => {
    say("#logo-error", mark("logo") ? "" : text["bad-logo"]);
    const address = logo.value.trim();
    const onerror = () => logo.value.trim() === address && say("#logo-error", text["no-logo"]);
    if (address && isValid("logo")) Object.assign(new Image(), { onerror, src: address });
  };
  logo.addEventListener("change", checkLogo);

  const files = input("#logo-file");
  files.addEventListener("change", () => {
    const reader = new FileReader();
    reader.onload = () => {
      const address = String(reader.result);
      if (!address.startsWith("data:image/") || address.length > MAX_LOGO_LENGTH) {
        return say("#logo-error", text["bad-logo"]);
      }
      logo.value = address;
      checkLogo();
      onChange();
    };
    if (files.files?.[0]) reader.readAsDataURL(files.files[0]);
  });
}
