export type Bytes = Uint8Array<ArrayBuffer>;

export interface DirectoryEntry {
  name: string;
  kind: 'file' | 'directory';
}

/** A file's `content` is a handle on its bytes: having it reads none of them. */
export type OpenEntry = { name: string } & ({ kind: 'directory' } | { kind: 'file'; content: Blob | Bytes });

export type Stat = { kind: 'directory' } | { kind: 'file'; size: number; modifiedAt?: number };

/** Files by directory, with a slash between their names. That is far quicker to send than their paths. */
export type FileGroups = [directory: string, names: string][];
