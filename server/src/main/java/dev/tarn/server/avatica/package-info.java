/** Serves stock Avatica clients, in protobuf and JSON. */
@NullMarked
package dev.tarn.server.avatica;

import org.jspecify.annotations.NullMarked;
