/** @file Numbers and squares as they stand in a sentence. */

/** @import { Square } from "./engine.js" */

const GROUPED = new Intl.NumberFormat("en");

/** @param {number} number */
export const grouped = (number) => GROUPED.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const signed = (number) => String(number).replace("-", "−");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} message The engine's, which may start with the name n. */
export const asSentence = (message) => `${message.startsWith("n ") ? message : capitalised(message)}.`;

/** @param {Square} square */
export const squareName = ([row, column]) => `row ${row}, column ${column}`;

const LISTED = new Intl.ListFormat("en-GB");

/** @param {string[]} items */
export const listed = (items) => LISTED.format(items);

/**
 * A number as a reader types it or copies it from this page, which may group its digits. NaN if it is none.
 * @param {string} text
 */
export const numberFrom = (text) => Number(text.trim().replace(/(\d),(?=\d{3}\b)/g, "$1") || NaN);

/** @param {string} piece */
export const aPiece = (piece) => `${piece === "amazon" ? "an" : "a"} ${piece}`;
