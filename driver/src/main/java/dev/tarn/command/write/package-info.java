/** The statements that put rows or files into tables and folders. */
@NullMarked
package dev.tarn.command.write;

import org.jspecify.annotations.NullMarked;
