// DOM and formatting helpers. Strings are inserted as text nodes, never parsed as HTML.

const getElement = (id) => document.getElementById(id);

function updateElement(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const createHtml = (tagName, attributes = {}, ...children) =>
  updateElement(document.createElement(tagName), attributes, ...children);

const createSvg = (tagName, attributes = {}, ...children) =>
  updateElement(document.createElementNS("http://www.w3.org/2000/svg", tagName), attributes, ...children);

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const formatNumber = (number) => number.toLocaleString("en");
const pluralizeNoun = (count, noun) => (count === 1 ? noun : `${noun}s`);
const formatCount = (count, noun) => `${formatNumber(count)} ${pluralizeNoun(count, noun)}`;
const formatTile = (tile) => tile[0] + tile.slice(1).toLowerCase();
const sumPoints = (entries) => entries.reduce((sum, { points }) => sum + points, 0);
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

// Convert `text` to the form of the word lists: uppercase, without diacritics, ligatures or whitespace.
const normalizeWord = (text) =>
  text.normalize("NFKD").replace(/[\p{M}\s]/gu, "").toUpperCase().replaceAll("Œ", "OE").replaceAll("Æ", "AE");
