import { listDirectory, listPaths, searchFiles } from './browse';
import { fileInfo } from './file-info';
import { deleteFile, previewMove, renameFile } from './move';
import { readFile } from './read-file';
import { patchFile, writeFile } from './write';

export const editingOperations = [
  readFile,
  listDirectory,
  searchFiles,
  writeFile,
  patchFile,
  renameFile,
  deleteFile,
  previewMove,
  fileInfo,
  listPaths,
] as const;
