// The user's own files, which a request names by `file`.
import { pathsIn } from "./request.js";

/** By name. @type {Map<string, File>} */
const attachments = new Map();

/**
 * A file's name as a request and a form can both hold it: without its folder, quotes and line
 * breaks, and with accents joined to their letters.
 * @param {string} path
 */
export const nameIn = (path) =>
  path.slice(path.lastIndexOf("/") + 1).normalize().replace(/["\\\r\n]/g, "_");

/** @param {File} file */
export const attach = (file) => attachments.set(nameIn(file.name), file);

/** @param {unknown} path */
export const attachmentAt = (path) =>
  typeof path === "string" ? attachments.get(nameIn(path)) : undefined;

/**
 * Those that a request names, as the parts of a form.
 * @param {unknown} request
 * @returns {{path: string, file: File}[]}
 */
export const attachmentsOf = (request) => pathsIn(request).flatMap((path) => {
  const file = attachmentAt(path);
  return file ? [{ path, file }] : [];
});
