import { Path } from 'three';
import { type Glassware, inMeters } from '../shared/glassware.js';

/** Its height and its width over the rim, m. */
export const COUPE = { height: 0.11, width: 0.1 };

export const coupeWare: Glassware = {
  inside: inMeters(new Path().moveTo(0, 71).bezierCurveTo(22, 71, 45, 82, 48.4, 110)),
  outside: inMeters(
    new Path()
      .moveTo(0, 0)
      .lineTo(35, 0)
      .lineTo(35, 1.8)
      .bezierCurveTo(12, 4, 3.6, 5, 3.6, 20)
      .lineTo(3.6, 46)
      .bezierCurveTo(3.6, 60, 7, 65, 19, 70.5)
      .bezierCurveTo(36, 77, 47.5, 88, 50, 110),
  ),
};
