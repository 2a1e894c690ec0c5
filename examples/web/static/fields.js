// The fields of an offer that clicks cannot fill.
import { $, all, make, patch } from "./draw.js";

let label, untouched = "{}";

export function values() {
  const filled = new FormData($("send"));
  return Object.fromEntries([...filled.keys()].map((name) => [name, filled.getAll(name)]));
}

export const touched = () => JSON.stringify(values()) !== untouched;

// What has been filled in outlasts a change to the fields, such as fewer points left.
export function draw(offer) {
  const kept = offer?.label === label && touched() ? values() : {};
  label = offer?.label;
  if (!patch($("fields"), [label, offer?.fields], () => offer?.fields.map(input) ?? [])) return;
  untouched = JSON.stringify(values());
  for (const field of all("[name]", $("fields"))) {
    if (field.type === "checkbox") field.checked = kept[field.name]?.includes(field.value) ?? false;
    else if (field.name in kept) field.value = kept[field.name][0];
  }
}

export function clear() {
  const typed = $("action").value;
  $("send").reset();
  $("action").value = typed;
}

function input({ name, kind, options, least, most, example, default: usual }) {
  const named = { name, form: "send", id: `field:${name}` };
  const title = name.replaceAll("_", " ");
  const words = (option) => option.replace(/^"(.*)"$/, "$1").replaceAll('""', '"');
  if (kind === "text" || kind === "number") {
    const range = kind === "number" ? { min: least, max: most } : {};
    const placeholder = kind === "number" ? `${least} to ${most}` : example;
    return make("label", {}, title,
      make("input", { ...named, ...range, type: kind, placeholder, value: usual ?? "", autocomplete: "off" }));
  }
  if (most > 1) {
    const box = (value) => make("input", { ...named, id: `field:${name}:${value}`, type: "checkbox", value });
    return make("fieldset", {}, make("legend", {}, `${title}: ${least} to ${most}`),
      ...options.map((option) => make("label", {}, box(option), words(option))));
  }
  // Only a default is chosen for the player.
  const listed = least && usual !== null ? options : ["", ...options];
  return make("label", {}, title, make("select", named,
    ...listed.map((value) => new Option(words(value), value, value === usual, value === usual))));
}
