import { pour, pourLite } from '../../pour.js';

export async function GET() {
  return Response.json([await pour({ threads: 1 }), await pour({ threads: 2 }), await pourLite()]);
}
