/** Names and expressions: what a name means where it stands, and an expression's type and label. */
@NullMarked
package dev.tarn.planner.resolve;

import org.jspecify.annotations.NullMarked;
