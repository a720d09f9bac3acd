/** The settings of a connection, each declared once. */
@NullMarked
package dev.tarn.setting;

import org.jspecify.annotations.NullMarked;
