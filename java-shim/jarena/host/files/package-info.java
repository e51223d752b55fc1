/** Robots' data folders, with their quotas. */
package jarena.host.files;
