/** What all JDBC classes share: errors, unwrapping and the product's version. */
@NullMarked
package dev.tarn.jdbc.base;

import org.jspecify.annotations.NullMarked;
