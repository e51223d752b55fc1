/** One turn of a robot: its status and events on the way in, and its commands on the way out. */
package jarena.host.turn;
