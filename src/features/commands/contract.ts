import type { sandboxOperations } from './engine/operations';

export interface CommandCard {
  kind: 'command';
  exitCode: number;
  output: string;
  /** Pictures that it made. `hash` is their key in `blobs`. */
  images: { path: string; hash: string }[];
}

export const PROGRESS_CHANNEL = 'deskhand-progress';

export const PACKAGE_SOURCES = {
  /** Where pure-Python wheels come from. */
  pythonIndexUrl: 'https://pypi.org/simple/',
  /** Where packages built for Pyodide come from. `{version}` stands for Pyodide's. Empty for nowhere. */
  pyodidePackagesUrl: 'https://cdn.jsdelivr.net/pyodide/v{version}/full/',
};

/** A wheel that the user approved, and whose hash was checked. */
export interface PythonPackage {
  /** In its normal form: lower case, with hyphens. */
  name: string;
  version: string;
  /** The top-level modules in it. */
  imports: string[];
  /** Requirements, such as `six>=1.5`. */
  depends: string[];
  sha256: string;
  file: Blob;
  updatedAt: number;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    commands: typeof sandboxOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    commands: 'change_too_large' | 'package_failed' | 'timed_out';
  }
}

declare module '@/core/operations/settings' {
  interface Settings extends Partial<typeof PACKAGE_SOURCES> {}
}

declare module '@/core/chat/records' {
  interface Cards {
    command: CommandCard;
  }
}
