import { useStack } from '../support/stack.js';
import { guardrails } from './guardrails.js';
import { selfService } from './self-service.js';
import { undo } from './undo.js';

const stack = useStack();
undo(stack);
guardrails(stack);
selfService(stack);
