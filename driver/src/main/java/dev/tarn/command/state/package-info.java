/** What lasts as long as a connection: its settings, temporary views, variables and cache. */
@NullMarked
package dev.tarn.command.state;

import org.jspecify.annotations.NullMarked;
