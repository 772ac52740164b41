import type { mcpOperations } from './engine/operations';

export interface McpTool {
  /** As the server names it. */
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

export interface McpServer {
  id: string;
  /** Unique. Its tools are named `mcp_<name>_<tool>`. */
  name: string;
  url: string;
  enabled: boolean;
  /** The user signs in to it with OAuth. */
  oauth?: true;
  /** As the user last saw them. */
  tools: McpTool[];
  updatedAt: number;
}

/** The secret that holds a server's OAuth tokens. It names the whole address, for which alone they were issued. */
export function tokensIdOf({ id, url }: Pick<McpServer, 'id' | 'url'>): string {
  return `${id} ${url} tokens`;
}

export function mcpToolName(server: Pick<McpServer, 'name'>, tool: Pick<McpTool, 'name'>): string {
  return `mcp_${server.name}_${tool.name}`.replace(/[^\w-]/g, '_');
}

/** Another agent that has asked to use Deskhand through the relay. */
export interface Pairing {
  /** The SHA-256 of its token. */
  id: string;
  /** As it names itself. */
  client: string;
  confirmed: 0 | 1;
  updatedAt: number;
}

/** Both sides show it, so that the user confirms the client that they mean. */
export function pairingCode({ id }: Pick<Pairing, 'id'>): string {
  return id.slice(0, 6).toUpperCase();
}

export const DEFAULT_RELAY_PORT = 7392;

/** What this device offers to other agents. */
export interface Exposure {
  relayPort: number | null;
  /** The port that the relay had when it was last on. */
  lastPort?: number;
  webMcp: boolean;
}

/** A site that the user has let one chat read. */
export interface AllowedOrigin {
  chatId: string;
  origin: string;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    mcp: typeof mcpOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    mcp:
      | 'bad_header'
      | 'mcp_changed'
      | 'mcp_error'
      | 'mcp_name_taken'
      | 'mcp_needs_client'
      | 'mcp_no_session'
      | 'mcp_not_found'
      | 'mcp_not_offered'
      | 'mcp_refused'
      | 'mcp_sign_in'
      | 'mcp_sign_in_failed'
      | 'mcp_unreachable';
  }
}

declare module '@/store/device-records' {
  interface DeviceValues {
    exposure: Exposure;
  }
}
