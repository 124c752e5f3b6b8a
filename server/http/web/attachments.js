// The files that the user has dropped. A request refers to them by its `file` keys.
import { pathsIn } from "./request.js";

/** By name. @type {Map<string, File>} */
const attachments = new Map();

/**
 * Returns a file's name in a form that both a request and an upload can hold: without its folder,
 * quotes and line breaks, and with accents joined to their letters.
 * @param {string} path
 */
export const nameIn = (path) =>
  path.slice(path.lastIndexOf("/") + 1).normalize().replace(/["\\\r\n]/g, "_");

/** @param {File} file */
export const attach = (file) => attachments.set(nameIn(file.name), file);

export const saveAttachments = () => new Map(attachments);

/** @param {Map<string, File>} saved */
export const restoreAttachments = (saved) =>
  saved.forEach((file, name) => attachments.set(name, file));

/** @param {unknown} path */
export const attachmentAt = (path) =>
  typeof path === "string" ? attachments.get(nameIn(path)) : undefined;

/**
 * Returns the dropped files that a request names.
 * @param {unknown} request
 * @returns {{path: string, file: File}[]}
 */
export const attachmentsOf = (request) => pathsIn(request).flatMap((path) => {
  const file = attachmentAt(path);
  return file ? [{ path, file }] : [];
});
