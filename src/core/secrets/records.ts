/** A secret that was found on this device, and what stands for it everywhere else. It never travels. */
export interface KnownToken {
  placeholder: string;
  token: string;
}

/** A file that the user lets the agent use although it would be hidden. It never travels. */
export interface AllowedFile {
  folderId: string;
  /** Relative to the folder. */
  path: string;
}

/** Anything shorter would match ordinary words, such as the "ollama" that stands for a local server's key. */
export const MIN_TOKEN_LENGTH = 12;

declare module '@/store/device-records' {
  interface DeviceValues {
    /** Goes into the placeholder of each secret. */
    secretSalt: string;
  }
}
