// The package has no types. This is the part that Candela uses.
declare module 'x11/lib/xcore.js' {
  export interface Client {
    ChangeWindowAttributes(window: number, values: { backgroundPixel: number }): void;
    /** Resolves once the server has carried out every earlier request. */
    sync(): Promise<void>;
    on(event: 'error', listener: (error: Error) => void): void;
  }

  const core: {
    createClient(
      options: { shm: false; disableBigRequests: true },
      connected: (error?: Error) => void,
    ): Client;
  };
  export default core;
}
