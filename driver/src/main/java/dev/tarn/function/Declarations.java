package dev.tarn.function;

import java.util.function.Consumer;

/** Collects the functions of one family. */
public final class Declarations {
  private final Family family;
  private final Consumer<Declaration> sink;

  public Declarations(Family family, Consumer<Declaration> sink) {
    this.family = family;
    this.sink = sink;
  }

  /** Declares a scalar function. {@link Signature} gives the form of the signature. */
  public Declaration scalar(String signature, String description, Declaration.Resolver resolver) {
    return declare(Declaration.Role.SCALAR, signature, description, resolver);
  }

  public Declaration declare(
      Declaration.Role role, String signature, String description, Declaration.Resolver resolver) {
    Declaration declaration = new Declaration(family, role, signature, description, resolver);
    sink.accept(declaration);
    return declaration;
  }
}
