/** Robots' packages and class loaders, and their reuse from one battle to the next. */
package jarena.host.loading;
