/** Who must act before the same request can succeed, and how. */
export type Remedy =
  /** The user answers a question, and the call then runs again. */
  | 'answer'
  /** The user lifts an obstacle, and the paused run goes on from where it was. */
  | 'lift'
  /** The user mends the settings of the provider or the model. */
  | 'settings'
  /** The loop changes the request itself, by compacting or by leaving something out. */
  | 'loop'
  /** Nobody here can: the fault is the provider's. */
  | 'provider'
  /** The folder refuses this change, so the model is told and its draft stays. */
  | 'folder'
  /** Whoever asked, model or user, asks for something else. */
  | 'caller';

/** Whether the same request is sent again: by itself after a wait, only where the user has set retries, or never. */
export type Retry = 'soon' | 'on request' | 'never';

const CLASSES = {
  lapsed_grant: ['answer', 'on request'],
  needs_approval: ['answer', 'on request'],
  needs_folder: ['answer', 'on request'],

  chat_cap: ['lift', 'never'],
  day_cap: ['lift', 'never'],
  keys_locked: ['lift', 'on request'],
  part_missing: ['lift', 'on request'],
  price_unknown: ['lift', 'never'],
  storage_full: ['lift', 'on request'],

  device_load: ['settings', 'on request'],
  device_missing: ['settings', 'on request'],
  local_network_denied: ['settings', 'on request'],
  model_billing: ['settings', 'on request'],
  model_blocked: ['settings', 'on request'],
  model_down: ['settings', 'on request'],
  model_format: ['settings', 'on request'],
  model_key: ['settings', 'on request'],
  model_needs_responses: ['settings', 'on request'],
  model_no_tools: ['settings', 'on request'],
  model_not_found: ['settings', 'on request'],
  model_org_refuses: ['settings', 'on request'],
  model_server_window: ['settings', 'on request'],
  model_unknown: ['settings', 'on request'],
  model_unreachable: ['settings', 'soon'],
  model_url: ['settings', 'on request'],
  model_url_fix: ['settings', 'on request'],
  no_model: ['settings', 'on request'],
  not_a_stream: ['settings', 'on request'],
  provider_unconfirmed: ['settings', 'on request'],

  model_no_images: ['loop', 'on request'],
  model_overflow: ['loop', 'on request'],
  model_signature: ['loop', 'on request'],

  model_allowance: ['provider', 'on request'],
  model_bad_call: ['provider', 'soon'],
  model_busy: ['provider', 'soon'],
  model_cut: ['provider', 'soon'],
  model_empty: ['provider', 'soon'],
  model_error: ['provider', 'on request'],
  model_rate: ['provider', 'soon'],
  model_stalled: ['provider', 'soon'],

  blocked_name: ['folder', 'on request'],
  changed_on_disk: ['folder', 'on request'],
  disk_error: ['folder', 'on request'],
  file_too_large: ['folder', 'on request'],
  git_directory: ['folder', 'on request'],
  link_in_way: ['folder', 'on request'],
  name_too_long: ['folder', 'on request'],
  not_empty: ['folder', 'on request'],
  not_granted: ['folder', 'on request'],
  path_taken: ['folder', 'on request'],
  secret_file: ['folder', 'on request'],

  arguments_cut: ['caller', 'on request'],
  arguments_invalid: ['caller', 'on request'],
  bad_input: ['caller', 'never'],
  bad_path: ['caller', 'on request'],
  bad_pattern: ['caller', 'on request'],
  bad_zip: ['caller', 'on request'],
  binary_file: ['caller', 'on request'],
  chat_busy: ['caller', 'on request'],
  content_gone: ['caller', 'on request'],
  csv_quote: ['caller', 'on request'],
  damaged_file: ['caller', 'on request'],
  deleted_since_read: ['caller', 'on request'],
  denied: ['caller', 'never'],
  device_failed: ['caller', 'on request'],
  device_runtime: ['caller', 'on request'],
  device_unsupported: ['caller', 'on request'],
  document_damaged: ['caller', 'on request'],
  document_encrypted: ['caller', 'on request'],
  document_legacy: ['caller', 'on request'],
  document_scanned: ['caller', 'on request'],
  document_slow: ['caller', 'on request'],
  document_too_long: ['caller', 'on request'],
  document_unpacked: ['caller', 'on request'],
  draft_moved: ['caller', 'on request'],
  embedding_slow: ['caller', 'on request'],
  engine_down: ['caller', 'on request'],
  file_busy: ['caller', 'on request'],
  folder_missing: ['caller', 'on request'],
  folder_unknown: ['caller', 'on request'],
  image_too_large: ['caller', 'on request'],
  message_too_long: ['caller', 'on request'],
  missing_record: ['caller', 'on request'],
  model_length: ['caller', 'on request'],
  needs_chat: ['caller', 'on request'],
  needs_encoding: ['caller', 'on request'],
  newer_format: ['caller', 'on request'],
  no_embeddings: ['caller', 'on request'],
  no_folder_access: ['caller', 'on request'],
  no_image_model: ['caller', 'on request'],
  no_model_list: ['caller', 'on request'],
  not_a_folder: ['caller', 'on request'],
  not_an_image: ['caller', 'on request'],
  not_audited: ['caller', 'on request'],
  not_found: ['caller', 'on request'],
  not_run_again: ['caller', 'on request'],
  outcome_unknown: ['caller', 'never'],
  outside_folders: ['caller', 'on request'],
  partial_archive: ['caller', 'on request'],
  path_escape: ['caller', 'on request'],
  permission_refused: ['caller', 'on request'],
  probe_slow: ['caller', 'on request'],
  read_only_folder: ['caller', 'on request'],
  read_only_mode: ['caller', 'on request'],
  runaway_pattern: ['caller', 'on request'],
  runtime_unavailable: ['caller', 'on request'],
  secret_in_dependency: ['caller', 'on request'],
  secret_left_out: ['caller', 'on request'],
  sign_in_failed: ['caller', 'on request'],
  stale_read: ['caller', 'on request'],
  too_many_files: ['caller', 'on request'],
  transfer_cancelled: ['caller', 'on request'],
  two_drafts: ['caller', 'on request'],
  undo_expired: ['caller', 'on request'],
  unencodable: ['caller', 'on request'],
  unexpected: ['caller', 'on request'],
  unknown_encoding: ['caller', 'on request'],
  unknown_placeholder: ['caller', 'on request'],
  unknown_tool: ['caller', 'on request'],
  wrong_passphrase: ['caller', 'on request'],
} as const satisfies Record<string, readonly [Remedy, Retry]>;

/** The codes that only one feature raises, which its `contract.ts` adds. Their remedy is the caller's. */
export interface FeatureErrors {}

type Classed = keyof typeof CLASSES;

export type ErrorCode = Classed | FeatureErrors[keyof FeatureErrors];

export type CodeWith<Wanted extends Remedy> = {
  [Code in Classed]: (typeof CLASSES)[Code][0] extends Wanted ? Code : never;
}[Classed];

function classOf(code: ErrorCode): readonly [Remedy, Retry] {
  return Object.hasOwn(CLASSES, code) ? CLASSES[code as Classed] : ['caller', 'on request'];
}

export function hasRemedy<Wanted extends Remedy>(
  code: ErrorCode,
  ...wanted: Wanted[]
): code is CodeWith<Wanted> {
  return wanted.includes(classOf(code)[0] as Wanted);
}

export function retryOf(code: ErrorCode): Retry {
  return classOf(code)[1];
}
