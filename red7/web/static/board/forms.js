// Labelled fields, and the values that the server offers for them.
import { byId, make } from "../shared/dom.js";

export const choices = JSON.parse(byId("choices").textContent);

export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** An option is a value, or a value and its words. */
export function select(options, value) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const element = make(
    "select",
    pairs.map(([each, words]) => new Option(words, each)),
  );
  if (value !== undefined) element.value = value;
  return element;
}

export function field(label, control) {
  control.setAttribute("aria-label", label);
  return make("label.field", make("span.label", label), control);
}

export const checkbox = () => make("input", { type: "checkbox" });

export function checkField(label, control) {
  return make("label.check", control, label);
}

export function textInput(placeholder) {
  return make("input", {
    type: "text",
    placeholder,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
}

export function form(style, onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return make(`form${style}`, { onsubmit }, children);
}
