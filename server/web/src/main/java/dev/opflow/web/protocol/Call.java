package dev.opflow.web.protocol;

/** What a client sends: a request, and a number of its choice that the reply repeats. */
public record Call(long id, Request request) {}
