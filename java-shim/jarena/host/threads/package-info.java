/** Robots' threads, locks and clocks, which run in the same order on every machine. */
package jarena.host.threads;
