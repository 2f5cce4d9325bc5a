/** The name after a keyword, less any comment and quotes. "Material #25", as 3ds Max writes it, is all name. */
export function readName(text: string): string {
  return ` ${text}`
    .replace(/\s#(\s.*)?$|#(?<=\S\s+#)(?!\d).*$/s, '')
    .trim()
    .replace(/^"([^"]*)"$/, '$1')
    .replace(/\s+/g, ' ')
    .normalize('NFC');
}

/** The arguments of a numeric statement, less any comment. "1.#INF", as old Windows programs write it, stays. */
export const withoutComment = (text: string): string => text.replace(/(?<!1[.,])#.*|\s\/\/(\s.*)?$/s, '');

/** A line without the spaces around it, or the byte order marks that joining files leaves in the middle. */
export const trimLine = (line: string): string => line.replace(/^(\s|ï»¿|\u200b)+/, '').trimEnd();
