/** What robots may use of the processor, the heap and open files, and who used too much. */
package jarena.host.limits;
