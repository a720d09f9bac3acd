/** The commands on a connection's settings and variables. */
@NullMarked
package dev.tarn.command.session;

import org.jspecify.annotations.NullMarked;
