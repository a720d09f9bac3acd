/** The commands that create and change views. */
@NullMarked
package dev.tarn.command.view;

import org.jspecify.annotations.NullMarked;
