package org.gfxisa.cli;

/** A command line that cannot be right, whatever the input is. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }

  static UsageException takes(String option, String wanted, String given) {
    return new UsageException(option + " takes " + wanted + ", and not '" + given + "'");
  }
}
