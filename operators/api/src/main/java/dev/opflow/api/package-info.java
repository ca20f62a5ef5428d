/**
 * What an operator is: one stateless class with a settings record, typed ports, a plan and a run.
 */
package dev.opflow.api;
