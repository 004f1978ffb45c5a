import { TestBed, type ComponentFixture } from '@angular/core/testing';
import { createGroup, createSkill, editSkill } from '../../../domain/campaign/sheet/sheet-commands.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { fillDisk, until, useDevice } from '../../testing/device.js';
import { SkillForm } from './skill-form.js';

describe('the skill form', () => {
  const device = useDevice();
  let fixture: ComponentFixture<SkillForm>, session: CampaignSession, character;

  const find = (selector) => fixture.nativeElement.querySelector(selector);
  const text = () => fixture.nativeElement.textContent;
  const saved = () => session.state().list('skill');

  async function open(ruleset, subject = () => Promise.resolve({})) {
    ({ session, character } = await device.campaignWithCharacter(ruleset));
    const inputs = { session, character: character.id, subject: { kind: 'skill', ...(await subject()) } };
    fixture = TestBed.createComponent(SkillForm);
    for (const [name, value] of Object.entries(inputs)) fixture.componentRef.setInput(name, value);
    await fixture.whenStable();
  }

  async function type(selector, value) {
    find(selector).value = value;
    for (const event of ['input', 'blur']) find(selector).dispatchEvent(new Event(event));
    await fixture.whenStable();
  }

  async function click(selector) {
    find(selector).click();
    await fixture.whenStable();
  }

  async function save() {
    await click('[type=submit]');
    await until(() => !find('dialog').open);
  }

  it('keeps the roll type and the expression in step, with a fumble range only when open-ended', async () => {
    await open('rolemaster');
    await type('#skill-expression', '2d10+48');
    expect([find('.types label:nth-child(1) input').checked, find('#fumbleRange')]).toEqual([true, null]);
    await click('.types label:nth-child(3) input');
    expect([find('#skill-expression').value, find('#fumbleRange').value]).toEqual(['d100!+48', '5']);
  });

  it('puts each error at its field', async () => {
    await open('rolemaster');
    await type('#skill-expression', 'd100!+48');
    await type('#fumbleRange', '96');
    await click('[type=submit]');
    expect(find('#skill-name-error').textContent).toContain('Enter a name');
    expect(find('#fumbleRange-error').textContent).toContain('from 0 to 95');
    expect(saved()).toEqual([]);
  });

  it('offers the GM the house rule when it refuses a negative modifier', async () => {
    await open('d6');
    await type('#skill-name', 'Clumsy');
    await type('#skill-expression', '2D-1');
    expect(text()).toContain('cannot have a negative modifier');
    await click('.verdict + button');
    await until(() => text().includes('2D-1, 1 wild die'));
    await save();
    expect(saved()[0].formula).toEqual({ expression: '2D-1', options: { wildDice: 1, allowFumble: true } });
  });

  it('says that a write failed, and keeps what was typed', async () => {
    await open('dnd5e');
    await type('#skill-name', 'Stealth');
    await type('#skill-expression', 'd20+5');
    const mend = fillDisk('changes');
    await click('[type=submit]');
    await until(() => text().includes('Not saved'));
    expect([find('dialog').open, find('#skill-name').value, saved()]).toEqual([true, 'Stealth', []]);
    mend();
    await save();
    expect(saved().map(({ name }) => name)).toEqual(['Stealth']);
  });

  it('starts a new skill from its group’s defaults', async () => {
    await open('rolemaster', async () => {
      await session.run(
        createGroup(character.id, {
          name: 'Weapons',
          formula: { expression: 'd100!+20', options: { fumbleRange: 3 } },
        }),
      );
      return { group: session.state().list('skillGroup')[0] };
    });
    expect([find('#skill-expression').value, find('#fumbleRange').value]).toEqual(['d100!+20', '3']);
  });

  it('keeps a chosen roll type when the expression is replaced by a bonus', async () => {
    await open('rolemaster');
    await click('.types label:nth-child(2) input');
    await type('#skill-expression', '30');
    expect(text()).toContain('Percentile: 1d100+30');
  });

  describe('when a group is chosen', () => {
    const chooseGroup = async () => {
      find('#skill-group').selectedIndex = 1;
      find('#skill-group').dispatchEvent(new Event('change'));
      await fixture.whenStable();
    };
    beforeEach(() =>
      open('rolemaster', async () => {
        await session.run(
          createGroup(character.id, {
            name: 'Weapons',
            formula: { expression: 'd100!+20', options: { fumbleRange: 3 } },
          }),
        );
        return {};
      }),
    );

    it('keeps a typed bonus, and takes the group’s fumble range', async () => {
      await type('#skill-expression', '40');
      await chooseGroup();
      expect(text()).toContain('OE 1d100+40, fumble <= 3');
    });

    it('keeps a chosen roll type, and takes the group’s bonus', async () => {
      await click('.types label:nth-child(2) input');
      await chooseGroup();
      expect(find('#skill-expression').value).toBe('d100+20');
    });

    it('keeps a fumble range that was set by hand', async () => {
      await type('#skill-expression', '40');
      await type('#fumbleRange', '7');
      await chooseGroup();
      expect(text()).toContain('OE 1d100+40, fumble <= 7');
    });
  });

  it('does not overrule an edit that arrived while it was open', async () => {
    await open('dnd5e', async () => {
      await session.run(
        createSkill(character.id, {
          name: 'Stealth',
          group: null,
          formula: { expression: '1d20+5', options: {} },
        }),
      );
      return { existing: saved()[0] };
    });
    await session.run(editSkill(saved()[0].id, { name: 'Sneak' }));
    await type('#skill-expression', '1d20+7');
    await save();
    expect([saved()[0].name, saved()[0].formula.expression]).toEqual(['Sneak', '1d20+7']);
  });
});
