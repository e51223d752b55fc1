/** What a robot prints and paints, and the incidents that are reported about it. */
package jarena.host.console;
