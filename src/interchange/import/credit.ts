/** The book that a creature comes from. */
export interface Source {
  /** Open5e's key for it, such as `srd-2024`. */
  readonly id: string;
  /** A few characters that tell two creatures of one name apart. */
  readonly label: string;
  /** What must be shown wherever its material is. */
  readonly credit: string;
}

export const SRD_EDITIONS = ['2014', '2024'] as const;

export type SrdEdition = (typeof SRD_EDITIONS)[number];

const VERSIONS = { '2014': '5.1', '2024': '5.2' };

export function srdSource(edition: SrdEdition): Source {
  return {
    id: `srd-${edition}`,
    label: edition,
    credit:
      `From the System Reference Document ${VERSIONS[edition]} by Wizards of the Coast LLC ` +
      '(https://www.dndbeyond.com/srd), by way of Open5e and reformatted. Licensed under CC BY 4.0 ' +
      '(https://creativecommons.org/licenses/by/4.0/).',
  };
}

export function sourceOf(id: string, title: string, publisher: string): Source {
  const edition = SRD_EDITIONS.find((each) => srdSource(each).id === id);
  if (edition) return srdSource(edition);
  const book = [title || id, publisher].filter(Boolean).join(' by ').slice(0, 200);
  return {
    id: id.slice(0, 40) || 'file',
    label: id.slice(0, 20) || 'file',
    credit: book ? `From ${book}, under its own licence.` : 'From a file in Open5e’s format.',
  };
}
