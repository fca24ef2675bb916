package org.gfxisa.kernel.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.gfxisa.Form;
import org.gfxisa.Slot;
import org.gfxisa.Trait;

/**
 * The sets of instructions that a table speaks of, each known by a number. They are written as
 * conditions are: {@code a|b&!c}.
 */
public final class Classes {
  private enum Kind {
    ANY_OF,
    ALL_OF,
    NOT,
    TRAIT,
    TIMING,
    ENCODING,
    SLOT,
    MNEMONIC,
    QUESTION
  }

  private static final class Node {
    final Kind kind;
    final String text;
    final int[] parts;

    Node(Kind kind, String text, int... parts) {
      this.kind = kind;
      this.text = text;
      this.parts = parts;
    }
  }

  /** Answers the questions that a form alone cannot, in the words of {@link Probe}. */
  interface Answers {
    boolean holds(String question);
  }

  private static final Trait[] TRAITS = Trait.values();

  private final List<Node> nodes = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();

  Classes() {
    add("any", new Node(Kind.ALL_OF, ""));
    for (int i = 0; i < TRAITS.length; i++) {
      add(TRAITS[i].name().toLowerCase(Locale.ROOT), new Node(Kind.TRAIT, "", i));
    }
  }

  /** Names the instructions that are in any of the given classes. */
  void define(String name, List<String> alternatives) {
    add(name, new Node(Kind.ANY_OF, "", parse(alternatives)));
  }

  public int parse(String text) {
    Integer known = numbers.get(text);
    return known != null ? known : add(text, node(text));
  }

  private int[] parse(List<String> texts) {
    int[] parts = new int[texts.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = parse(texts.get(i));
    }
    return parts;
  }

  private Node node(String text) {
    if (text.contains("|")) {
      return new Node(Kind.ANY_OF, "", parse(List.of(text.split("\\|", -1))));
    } else if (text.contains("&")) {
      return new Node(Kind.ALL_OF, "", parse(List.of(text.split("&", -1))));
    } else if (text.startsWith("!")) {
      return new Node(Kind.NOT, "", parse(text.substring(1)));
    } else if (text.indexOf('.') > 0 && Probe.operatorAt(text) < 0) {
      int dot = text.indexOf('.');
      return new Node(
          Kind.valueOf(text.substring(0, dot).toUpperCase(Locale.ROOT)), text.substring(dot + 1));
    } else if (Probe.operatorAt(text) > 0) {
      return new Node(Kind.QUESTION, text);
    } else if (text.contains("_") || text.contains("*")) {
      return new Node(Kind.MNEMONIC, text);
    }
    throw new IllegalArgumentException("there is no class '" + text + "'");
  }

  private int add(String text, Node node) {
    numbers.put(text, nodes.size());
    nodes.add(node);
    return nodes.size() - 1;
  }

  /** Decides, on demand and once each, which classes one instruction is in. */
  final class Membership {
    private final Form form;
    private final Answers answers;
    private final byte[] known = new byte[nodes.size()];

    Membership(Form form, Answers answers) {
      this.form = form;
      this.answers = answers;
    }

    boolean has(int number) {
      if (known[number] == 0) {
        known[number] = (byte) (decide(nodes.get(number)) ? 1 : -1);
      }
      return known[number] > 0;
    }

    private boolean decide(Node node) {
      return switch (node.kind) {
        case ANY_OF -> anyIs(node.parts, true);
        case ALL_OF -> !anyIs(node.parts, false);
        case NOT -> !has(node.parts[0]);
        case TRAIT -> form.is(TRAITS[node.parts[0]]);
        case TIMING -> matches(node.text, 0, form.timingClass(), 0);
        case ENCODING -> form.encoding().equals(node.text);
        case MNEMONIC -> hasMnemonic(node.text);
        case SLOT -> hasSlot(node.text);
        case QUESTION -> answers.holds(node.text);
      };
    }

    private boolean anyIs(int[] parts, boolean wanted) {
      for (int part : parts) {
        if (has(part) == wanted) {
          return true;
        }
      }
      return false;
    }

    private boolean hasMnemonic(String pattern) {
      return matches(pattern, 0, form.opcode().mnemonic(), 0);
    }

    private boolean hasSlot(String name) {
      for (Slot slot : form.slots()) {
        if (slot.name().equals(name)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Matches with {@code *} for any text. A regular expression would slow the start. */
  private static boolean matches(String pattern, int from, String text, int at) {
    int star = pattern.indexOf('*', from);
    int length = (star < 0 ? pattern.length() : star) - from;
    if (!pattern.regionMatches(from, text, at, length)) {
      return false;
    }
    for (int next = at + length; star >= 0 && next <= text.length(); next++) {
      if (matches(pattern, star + 1, text, next)) {
        return true;
      }
    }
    return star < 0 && at + length == text.length();
  }
}
