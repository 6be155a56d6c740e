import { t, type ProfilePreview, type Text } from '../../../../server/src/protocol';
import { h, table, type Child } from '../dom';
import { say, sayText } from '../page';

type Layer = ProfilePreview['runtimeLayers'][string];

/** The names of the layers that can set a policy field, from the lowest priority to the highest. */
const LAYERS: Readonly<Record<Layer, Text>> = {
  default: t('default', '默认值'),
  profile: t('runtimeDefaults', 'runtimeDefaults'),
  global: t('global config', '全局配置'),
  'global-profile': t('global config, this profile', '全局配置（本 Profile）'),
  project: t('project config', '项目配置'),
  'project-profile': t('project config, this profile', '项目配置（本 Profile）'),
};

function valueCell(value: unknown): Child {
  if (value === null) return h('span', { class: 'muted' }, say("the host's text", '宿主文本'));
  // An object value is a kind and an amount, shown as `percent 0.8`.
  return h('code', {}, typeof value === 'object' ? Object.values(value).join(' ') : JSON.stringify(value));
}

function layerCell(winner: Layer): Child {
  const steps = Object.keys(LAYERS).map((layer) => h('i', { class: layer === winner && 'won' }));
  return h(
    'span',
    { class: `layer${winner === 'default' ? ' muted' : ' set'}` },
    h('span', { class: 'steps', 'aria-hidden': 'true' }, steps),
    sayText(LAYERS[winner]),
  );
}

/** Each field of the runtime policy, with the layer that decides it. */
export function policyTab({ runtime, runtimeLayers }: ProfilePreview): Child {
  const order = Object.values(LAYERS).map(sayText).join(' → ');
  return [
    Object.entries(runtime).map(([group, fields]) =>
      h(
        'section',
        { class: 'group policy' },
        h('h2', {}, group),
        table(
          [say('Field', '字段'), say('Value', '值'), say('Decided by', '生效层')],
          Object.entries(fields).map(([name, value]) => [
            name,
            valueCell(value),
            layerCell(runtimeLayers[`${group}.${name}`] ?? 'default'),
          ]),
        ),
      ),
    ),
    h('p', { class: 'muted' }, say(`A later layer wins: ${order}`, `靠后的层优先：${order}`)),
  ];
}
