/** What every statement runs with. Each resolves its names, checks everything, and commits once. */
@NullMarked
package dev.tarn.command;

import org.jspecify.annotations.NullMarked;
