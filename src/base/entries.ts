export type Bytes = Uint8Array<ArrayBuffer>;

export interface DirectoryEntry {
  name: string;
  kind: 'file' | 'directory';
}

/** A file's `content` is a handle on its bytes: having it reads none of them. */
export type OpenEntry = { name: string } & ({ kind: 'directory' } | { kind: 'file'; content: Blob | Bytes });

export type Stat = { kind: 'directory' } | { kind: 'file'; size: number; modifiedAt?: number };

/** Files as the names in each directory, which is quicker to send and to look up than their paths. */
export type FileGroups = [directory: string, names: string[]][];
